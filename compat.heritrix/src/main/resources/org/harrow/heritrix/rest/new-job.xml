<?xml version="1.0" encoding="UTF-8"?>
<!-- A new job. Give it a contact and seeds; any property of the beans below can be set beside the contact. -->
<beans xmlns="http://www.springframework.org/schema/beans">
  <bean id="simpleOverrides" class="org.springframework.beans.factory.config.PropertyOverrideConfigurer">
    <property name="properties">
      <value>
metadata.operatorContactUrl=YOUR_CONTACT_PAGE
      </value>
    </property>
  </bean>

  <bean id="seeds" class="org.archive.modules.seeds.TextSeedModule">
    <property name="textSource">
      <bean class="org.archive.spring.ConfigFile">
        <property name="path" value="seeds.txt"/>
      </bean>
    </property>
  </bean>

  <bean id="scope" class="org.archive.modules.deciderules.DecideRuleSequence">
    <property name="rules">
      <list>
        <bean class="org.archive.modules.deciderules.RejectDecideRule"/>
        <bean class="org.archive.modules.deciderules.surt.SurtPrefixedDecideRule"/>
        <bean class="org.archive.modules.deciderules.TooManyHopsDecideRule"/>
        <bean class="org.archive.modules.deciderules.TransclusionDecideRule"/>
        <bean class="org.archive.modules.deciderules.surt.SurtPrefixedDecideRule">
          <property name="decision" value="REJECT"/>
          <property name="seedsAsSurtPrefixes" value="false"/>
        </bean>
        <bean class="org.archive.modules.deciderules.PathologicalPathDecideRule"/>
        <bean class="org.archive.modules.deciderules.TooManyPathSegmentsDecideRule"/>
        <bean class="org.archive.modules.deciderules.PrerequisiteAcceptDecideRule"/>
        <bean class="org.archive.modules.deciderules.SchemeNotInSetDecideRule"/>
      </list>
    </property>
  </bean>

  <bean id="candidateScoper" class="org.archive.crawler.prefetch.CandidateScoper"/>
  <bean id="preparer" class="org.archive.crawler.prefetch.FrontierPreparer"/>
  <bean id="candidateProcessors" class="org.archive.modules.CandidateChain">
    <property name="processors">
      <list>
        <ref bean="candidateScoper"/>
        <ref bean="preparer"/>
      </list>
    </property>
  </bean>

  <bean id="preselector" class="org.archive.crawler.prefetch.Preselector"/>
  <bean id="preconditions" class="org.archive.crawler.prefetch.PreconditionEnforcer"/>
  <bean id="fetchDns" class="org.archive.modules.fetcher.FetchDNS"/>
  <bean id="fetchHttp" class="org.archive.modules.fetcher.FetchHTTP"/>
  <bean id="extractorHttp" class="org.archive.modules.extractor.ExtractorHTTP"/>
  <bean id="extractorRobotsTxt" class="org.archive.modules.extractor.ExtractorRobotsTxt"/>
  <bean id="extractorSitemap" class="org.archive.modules.extractor.ExtractorSitemap"/>
  <bean id="extractorHtml" class="org.archive.modules.extractor.ExtractorHTML"/>
  <bean id="extractorCss" class="org.archive.modules.extractor.ExtractorCSS"/>
  <bean id="extractorJs" class="org.archive.modules.extractor.ExtractorJS"/>
  <bean id="fetchProcessors" class="org.archive.modules.FetchChain">
    <property name="processors">
      <list>
        <ref bean="preselector"/>
        <ref bean="preconditions"/>
        <ref bean="fetchDns"/>
        <ref bean="fetchHttp"/>
        <ref bean="extractorHttp"/>
        <ref bean="extractorRobotsTxt"/>
        <ref bean="extractorSitemap"/>
        <ref bean="extractorHtml"/>
        <ref bean="extractorCss"/>
        <ref bean="extractorJs"/>
      </list>
    </property>
  </bean>

  <bean id="warcWriter" class="org.archive.modules.writer.WARCWriterChainProcessor"/>
  <bean id="candidates" class="org.archive.crawler.postprocessor.CandidatesProcessor"/>
  <bean id="disposition" class="org.archive.crawler.postprocessor.DispositionProcessor"/>
  <bean id="dispositionProcessors" class="org.archive.modules.DispositionChain">
    <property name="processors">
      <list>
        <ref bean="warcWriter"/>
        <ref bean="candidates"/>
        <ref bean="disposition"/>
      </list>
    </property>
  </bean>

  <bean id="metadata" class="org.archive.modules.CrawlMetadata"/>
  <bean id="crawlController" class="org.archive.crawler.framework.CrawlController"/>
  <bean id="frontier" class="org.archive.crawler.frontier.BdbFrontier"/>
  <bean id="crawlLimiter" class="org.archive.crawler.framework.CrawlLimitEnforcer"/>
  <bean id="checkpointService" class="org.archive.crawler.framework.CheckpointService"/>
</beans>
